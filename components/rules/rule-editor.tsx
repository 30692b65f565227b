"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { RuleProblem, TeamRule } from "@/lib/model/api/rules";
import { api, Button, ErrorNotice, FormDialog, Notice, Panel } from "../ui";
import { RulePreview, usePreview } from "./rule-preview";

interface RuleEditorProps {
  /** Absent for a new one. */
  rule?: TeamRule;
  text: string;
  /** The archive that the preview starts with. */
  archive: string | null;
  onChanged(words: string, ruleId: string | null): Promise<void>;
}

export function RuleEditor({ rule, text: initial, archive, onChanged }: RuleEditorProps): ReactNode {
  const [text, setText] = useState(initial);
  // A preview searches whole archives, so it runs when asked, and by itself only on a drafted rule.
  const [tried, setTried] = useState(archive && !rule ? initial : null);
  const [deleting, setDeleting] = useState(false);
  const preview = usePreview(tried, archive);
  const save = useMutation({
    async mutationFn(text: string): Promise<RuleProblem[]> {
      const { saved, problems } = await (rule
        ? api("PUT /rules/{ruleId}", { ruleId: rule.id }, { body: { text } })
        : api("POST /rules", {}, { body: { text } }));
      if (problems.length === 0) await onChanged("Saved.", saved[0] ?? null);
      return problems;
    },
  });
  const problems = (save.variables === text && save.data) || (tried === text && preview.data?.pages[0]?.problems) || [];
  const [lines, readOnly] = [text.split("\n"), rule?.canEdit === false];
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Panel title={rule ? rule.id : "New rule"} aside="YAML; patterns are RE2">
        <div className="flex flex-col gap-2">
          <textarea
            aria-label="Rule"
            spellCheck={false}
            readOnly={readOnly}
            rows={Math.min(30, Math.max(9, lines.length + 1))}
            value={text}
            onChange={({ target }) => setText(target.value)}
            className="field h-auto py-1.5 font-mono text-xs leading-5"
          />
          {problems.map(({ line, message }) => (
            <Notice key={`${line} ${message}`} tone="critical">
              Line {line}: {message}
              <code className="block font-mono text-xs whitespace-pre-wrap">{lines[line - 1]}</code>
            </Notice>
          ))}
          <ErrorNotice error={save.error} />
          <div className="flex flex-wrap items-center gap-2">
            <p className="min-w-48 flex-1 text-xs text-muted">
              {rule && readOnly
                ? `This rule is changed ${rule.file ? `in the server's file ${rule.file}` : `by ${rule.author} or an admin`}.`
                : "Everyone can read a rule, so leave a customer's names out of it."}
            </p>
            {rule?.canEdit && <Button onClick={() => setDeleting(true)}>Delete…</Button>}
            <Button icon="search" onClick={() => (tried === text ? void preview.refetch() : setTried(text))}>
              Preview
            </Button>
            {!readOnly && (
              <Button variant="primary" disabled={save.isPending} onClick={() => save.mutate(text)}>
                Save rule
              </Button>
            )}
          </div>
          <details className="text-xs text-muted">
            <summary className="cursor-pointer">All that a rule can say</summary>
            <pre className="mt-1 overflow-x-auto rounded-md bg-sunken p-2 font-mono">{REFERENCE}</pre>
          </details>
        </div>
      </Panel>
      {tried !== null && <RulePreview preview={preview} stale={tried !== text} />}
      {deleting && rule && (
        <FormDialog
          danger
          title={`Delete the rule ${rule.id}?`}
          submitLabel="Delete rule"
          onSubmit={() => api("DELETE /rules/{ruleId}", { ruleId: rule.id }).then(() => onChanged("Deleted.", null))}
          onClose={() => setDeleting(false)}
        >
          <p>Its findings go from every archive. Notes and verdicts on them are kept.</p>
        </FormDialog>
      )}
    </div>
  );
}

const REFERENCE = `severity: warning              # or critical, info
match:                         # any one of these is enough
  log: {message: 'stale lock', namespace: backup, pod: 'agent-.*', container: agent}
  event: {reason: FailedMount, message: 'timed out', kind: Pod}
  condition: {kind: ClusterOperator, name: storage, type: Degraded, status: 'True', message: vCenter}
  object: {kind: MachineConfigPool, fields: {spec.paused: 'true'}}
versions: '>=4.14 <4.16.3'     # or a list
platforms: [VSphere, BareMetal]
explanation: What it means.
advice: [One step., The next.]
link: https://kb.example.com/1234`;
