"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { describeRuleProblem, type TeamRule } from "@/lib/model/api/rules";
import { countOf } from "@/lib/model/format";
import { AppHeader } from "../shell/app-header";
import {
  AppLink,
  api,
  apiUrl,
  Button,
  cx,
  DownloadLink,
  EmptyState,
  ErrorNotice,
  Loaded,
  Notice,
  PageTitle,
  Panel,
  ScrollPage,
  SeverityBadge,
  TimeText,
  useApi,
  useLinks,
  useView,
} from "../ui";
import { RULES_PARAMS } from "./params";
import { RuleEditor } from "./rule-editor";

const NOTHING_OPEN = { rule: null, new: false, archive: null, path: null, line: null };
const BLANK = `id: backup-agent-hang
title: The backup agent hangs on a stale lock
severity: warning
match:
  log: 'waiting for lock \\S+ held by'
# advice: What to do about it.
# link: https://kb.example.com/1234
`;

export function RulesPage(): ReactNode {
  const [view, setView] = useView(RULES_PARAMS);
  const query = useApi("/rules", {}, { staleTime: 0 });
  const { archive, path, line } = view;
  const drafting = view.rule === null && archive !== null && path !== null && line !== null;
  const draft = useApi("/archives/{id}/rule-draft", drafting ? { id: archive, path, line } : null);
  const back = useLinks(archive ?? "");
  const [done, setDone] = useState<string | null>(null);
  const changed = async (words: string, rule: string | null): Promise<void> => {
    await query.refetch();
    setDone(`${words} Archives are being analysed again in the background, and stay readable meanwhile.`);
    setView({ ...NOTHING_OPEN, rule, archive }, "replace");
  };
  const open = (changes: Partial<typeof view>): void => {
    setDone(null);
    setView({ ...NOTHING_OPEN, ...changes });
  };
  const chosen = query.data?.rules.find(({ id }) => id === view.rule);
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={["Team rules"]} />
      <AppHeader />
      <main className="flex min-h-0 flex-1 flex-col">
        <ScrollPage>
          <div className="flex flex-wrap items-center gap-2">
            <h1 className="mr-auto text-lg font-semibold">Team rules</h1>
            <ImportButton onImported={(words) => changed(words, null)} />
            <DownloadLink href={apiUrl("/rules.yaml", {})}>Export</DownloadLink>
            <Button variant="primary" icon="plus" onClick={() => open({ new: true })}>
              New rule
            </Button>
          </div>
          {done && (
            <Notice tone="ok">
              <span role="status">{done}</span>{" "}
              {archive && <AppLink href={back.page("findings")}>Back to the archive</AppLink>}
            </Notice>
          )}
          {query.data?.problems.map((problem) => (
            <Notice key={describeRuleProblem(problem)} tone="warning">
              A rule is not in use. {describeRuleProblem(problem)}
            </Notice>
          ))}
          <div className="grid items-start gap-3 lg:grid-cols-[22rem_minmax(0,1fr)]">
            <Panel flush title="Rules" aside={query.data && countOf(query.data.rules.length, "rule")}>
              <Loaded query={query}>
                {({ rules }) => (
                  <ul className="divide-y divide-line/70">
                    {rules.map((rule) => (
                      <RuleItem
                        key={rule.id}
                        rule={rule}
                        current={rule === chosen}
                        onPick={() => open({ rule: rule.id })}
                      />
                    ))}
                    {rules.length === 0 && <li className="p-3 text-muted">None yet.</li>}
                  </ul>
                )}
              </Loaded>
            </Panel>
            {drafting ? (
              <Loaded query={draft}>
                {({ text }) => <RuleEditor key={text} text={text} archive={archive} onChanged={changed} />}
              </Loaded>
            ) : chosen ? (
              <RuleEditor key={chosen.text} rule={chosen} text={chosen.text} archive={archive} onChanged={changed} />
            ) : view.new ? (
              <RuleEditor text={BLANK} archive={null} onChanged={changed} />
            ) : (
              <EmptyState
                title={view.rule && query.data ? `There is no rule ${view.rule}` : "Teach Gatherline a failure once"}
              >
                A rule turns a log line, an event, a condition or a field into a finding, with your advice and your
                article. The quickest way: open a log line and choose “Make a rule from this line”.
              </EmptyState>
            )}
          </div>
        </ScrollPage>
      </main>
    </div>
  );
}

function RuleItem({ rule, current, onPick }: { rule: TeamRule; current: boolean; onPick(): void }): ReactNode {
  return (
    <li>
      <button
        type="button"
        aria-current={current}
        onClick={onPick}
        className={cx(
          "block w-full px-3 py-1.5 text-left wrap-anywhere -outline-offset-2",
          current ? "bg-accent-soft" : "hover:bg-hover",
        )}
      >
        <span className="block font-medium">{rule.title}</span>
        <span className="text-xs text-muted">
          <SeverityBadge severity={rule.severity} /> {rule.file ?? rule.author}
          {rule.editedBy && `, edited by ${rule.editedBy}`}
          {rule.updatedAt && (
            <>
              , <TimeText time={rule.updatedAt} precision="minute" />
            </>
          )}
        </span>
      </button>
    </li>
  );
}

function ImportButton({ onImported }: { onImported(words: string): Promise<void> }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const sending = useMutation({
    async mutationFn(file: File): Promise<void> {
      const { saved, problems } = await api("POST /rules", {}, { body: { text: await file.text(), replace: true } });
      if (saved.length > 0 || problems.length === 0) await onImported(`Imported ${countOf(saved.length, "rule")}.`);
      const refused = problems.map((problem) => describeRuleProblem({ ...problem, file: file.name }));
      if (refused.length > 0) throw new Error(`Not imported: ${refused.join(" ")}`);
    },
  });
  return (
    <>
      <Button
        icon="upload"
        title="Replaces the saved rules that have the same ids"
        onClick={() => input.current?.click()}
      >
        Import
      </Button>
      <input
        ref={input}
        hidden
        type="file"
        aria-label="Rules to import"
        onChange={({ target }) => {
          if (target.files?.[0]) sending.mutate(target.files[0]);
          target.value = "";
        }}
      />
      <div className="order-last w-full empty:hidden">
        <ErrorNotice error={sending.error} />
      </div>
    </>
  );
}
