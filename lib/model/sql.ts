// The views that users query. Their queries are kept in links and scripts: columns may be added, never changed.

const SOURCE = { path: "VARCHAR", line: "INTEGER" } as const;

export const SQL_VIEWS = {
  resources: {
    about: "Every object as it was at collection, events too. `object` is all of it, and `cells` what `oc get` prints.",
    columns: {
      kind: "VARCHAR",
      namespace: "VARCHAR",
      name: "VARCHAR",
      api_group: "VARCHAR",
      uid: "VARCHAR",
      created: "TIMESTAMP",
      node: "VARCHAR",
      labels: "JSON",
      cells: "JSON",
      object: "JSON",
      ...SOURCE,
    },
  },
  events: {
    about: "Each event once. `kind` and `name` are those of the object that it is about.",
    columns: {
      first_seen: "TIMESTAMP",
      last_seen: "TIMESTAMP",
      type: "VARCHAR",
      reason: "VARCHAR",
      kind: "VARCHAR",
      namespace: "VARCHAR",
      name: "VARCHAR",
      container: "VARCHAR",
      node: "VARCHAR",
      reporter: "VARCHAR",
      count: "BIGINT",
      message: "VARCHAR",
      ...SOURCE,
    },
  },
  logs: {
    about:
      "Each log line once. `level` is debug, info, warning, error or fatal; `run` is current, previous or rotated; `message` is `text` without its header. Lines of one `pattern` differ only in values.",
    columns: {
      time: "TIMESTAMP",
      level: "VARCHAR",
      node: "VARCHAR",
      namespace: "VARCHAR",
      pod: "VARCHAR",
      container: "VARCHAR",
      run: "VARCHAR",
      unit: "VARCHAR",
      pattern: "UINTEGER",
      message: "VARCHAR",
      text: "VARCHAR",
      ...SOURCE,
    },
  },
  audit: {
    about: "Each entry of the audit logs. A watch has one for each `stage`.",
    columns: {
      time: "TIMESTAMP",
      username: "VARCHAR",
      verb: "VARCHAR",
      api_group: "VARCHAR",
      resource: "VARCHAR",
      subresource: "VARCHAR",
      namespace: "VARCHAR",
      name: "VARCHAR",
      code: "INTEGER",
      latency_ms: "DOUBLE",
      stage: "VARCHAR",
      address: "VARCHAR",
      user_agent: "VARCHAR",
      uri: "VARCHAR",
      node: "VARCHAR",
      ...SOURCE,
    },
  },
  timeline: {
    about: "The timeline's items. `end_time` is null for a state that still held at collection.",
    columns: {
      id: "VARCHAR",
      start_time: "TIMESTAMP",
      end_time: "TIMESTAMP",
      severity: "VARCHAR",
      kind: "VARCHAR",
      namespace: "VARCHAR",
      name: "VARCHAR",
      node: "VARCHAR",
      track: "VARCHAR",
      label: "VARCHAR",
      summary: "VARCHAR",
      evidence: "JSON",
      ...SOURCE,
    },
  },
  findings: {
    about: "The findings; `rank` 1 is the most important. `path` and `line` are the root cause's first evidence.",
    columns: {
      rank: "INTEGER",
      id: "VARCHAR",
      title: "VARCHAR",
      severity: "VARCHAR",
      status: "VARCHAR",
      confidence: "VARCHAR",
      explanation: "VARCHAR",
      next_steps: "JSON",
      chain: "JSON",
      ...SOURCE,
    },
  },
} as const satisfies Record<string, { about: string; columns: Record<string, string> }>;

export type SqlView = keyof typeof SQL_VIEWS;

export const SQL_EXAMPLES: readonly { title: string; query: string }[] = [
  {
    title: "Containers with no memory limit",
    query: `SELECT namespace, name, container->>'name' AS container, path, line
FROM resources, unnest(json_extract(object, '$.spec.containers[*]')) AS each(container)
WHERE kind = 'Pod' AND (container->>'$.resources.limits.memory') IS NULL
ORDER BY ALL`,
  },
  {
    title: "Pods that restarted most",
    query: `SELECT kind, namespace, name, node, try_cast(cells->>'RESTARTS' AS INTEGER) AS restarts
FROM resources
WHERE kind = 'Pod' AND restarts > 0
ORDER BY restarts DESC`,
  },
  {
    title: "Images in use",
    query: `SELECT image, count(*) AS containers
FROM resources, unnest(object->>'$.spec.containers[*].image') AS each(image)
WHERE kind = 'Pod'
GROUP BY image
ORDER BY containers DESC`,
  },
  {
    title: "Warning events by reason",
    query: `SELECT reason, sum(count) AS times, max(last_seen) AS last_seen, arg_max(message, last_seen) AS message
FROM events
WHERE type = 'Warning'
GROUP BY reason
ORDER BY times DESC`,
  },
  {
    title: "Containers that log the most errors",
    query: `SELECT namespace, pod, container, count(*) AS errors, path, min(line) AS line
FROM logs
WHERE level IN ('error', 'fatal') AND pod IS NOT NULL
GROUP BY ALL
ORDER BY errors DESC`,
  },
  {
    title: "Busiest API clients",
    query: `SELECT username, verb, resource, count(*) AS requests
FROM audit
WHERE stage = 'ResponseComplete'
GROUP BY ALL
ORDER BY requests DESC`,
  },
  {
    title: "What was still wrong at collection",
    query: `SELECT start_time, severity, kind, namespace, name, summary, path, line
FROM timeline
WHERE end_time IS NULL AND severity <> 'info'
ORDER BY start_time`,
  },
];
