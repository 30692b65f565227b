type Field = [name: string, value: string];

/** `key=value` and `key="a value"`, as logfmt and klog write them. A list, map or struct counts as one value. */
const PAIR =
  /"(?:[^"\\]|\\.)*"|(?<=^|\s)([A-Za-z_][\w./-]*)=("(?:[^"\\]|\\.)*"|\[[^\]]*\](?=\s|$)|&?\{.*?\}(?=\s|$)|\S*)/g;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function flatten(value: unknown, name: string): Field[] {
  if (value === null || typeof value !== "object" || Array.isArray(value)) {
    return [[name, typeof value === "string" ? value : JSON.stringify(value)]];
  }
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, name ? `${name}.${key}` : key));
}

/** The fields of a structured message, with escapes undone; none for ordinary prose. */
export function fieldsOf(message: string): Field[] {
  // A number too long for a double would be shown rounded.
  const json = message
    .slice(message.indexOf("{"))
    .replace(/"(?:[^"\\]|\\.)*"|-?[\d.]{16,}(?![\deE.])/g, (found) => (found.startsWith('"') ? found : `"${found}"`));
  const object =
    json.startsWith("{") && !/=&?\{/.test(message.slice(0, message.indexOf("{") + 1)) ? parsed(json) : undefined;
  if (object) return flatten(object, "");
  const pairs = [...message.matchAll(PAIR)].flatMap(([, name, value = ""]): Field[] =>
    name ? [[name, value.startsWith('"') ? String(parsed(value) ?? value) : value]] : [],
  );
  return pairs.length > 1 || /^".*" \w+=/.test(message) ? [...new Map(pairs)] : [];
}
