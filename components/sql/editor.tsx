"use client";

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { PostgreSQL, sql } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { SQL_VIEWS } from "@/lib/model/sql";

const SCHEMA = Object.fromEntries(Object.entries(SQL_VIEWS).map(([view, { columns }]) => [view, Object.keys(columns)]));

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--color-accent)" },
  { tag: [tags.string, tags.number], color: "var(--color-ok)" },
  { tag: tags.comment, color: "var(--color-muted)" },
]);

const LOOK = EditorView.theme({
  "&": { height: "100%", outline: "none !important" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 6px", caretColor: "var(--color-ink)" },
  ".cm-placeholder": { color: "var(--color-muted)" },
  ".cm-tooltip": { background: "var(--color-panel)", border: "1px solid var(--color-line-strong)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--color-accent-soft)",
    color: "var(--color-ink)",
  },
});

/** The columns of the views that the query names, without a prefix. */
const BARE_COLUMNS = PostgreSQL.language.data.of({
  autocomplete(context: CompletionContext): CompletionResult | null {
    const word = context.matchBefore(/[\w.']+/);
    if (!word || /[.']/.test(word.text)) return null;
    const query = context.state.doc.toString().toLowerCase();
    const named = Object.entries(SCHEMA).filter(([view]) => query.includes(view));
    const columns = new Set((named.length > 0 ? named : Object.entries(SCHEMA)).flatMap(([, names]) => names));
    return { from: word.from, options: [...columns].map((label) => ({ label, type: "property", boost: 1 })) };
  },
});

export interface EditorProps {
  value: string;
  onChange(value: string): void;
  onRun(value: string): void;
}

export function Editor({ value, onChange, onRun }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [changed, run] = [useEffectEvent(onChange), useEffectEvent(onRun)];
  // biome-ignore lint/correctness/useExhaustiveDependencies: effect events are no dependencies
  useEffect(() => {
    const runAll = ({ state }: EditorView): boolean => {
      run(state.doc.toString());
      return true;
    };
    const editor = new EditorView({
      parent: parent.current as HTMLElement,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: runAll }, ...defaultKeymap, ...historyKeymap]),
        history(),
        sql({ dialect: PostgreSQL, schema: SCHEMA, upperCaseKeywords: true }),
        BARE_COLUMNS,
        autocompletion({ icons: false }),
        syntaxHighlighting(COLOURS),
        LOOK,
        placeholder("SELECT kind, count(*) FROM resources GROUP BY kind"),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Query" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);
  useEffect(() => {
    const shown = view.current?.state.doc;
    if (shown && shown.toString() !== value)
      view.current?.dispatch({ changes: { from: 0, to: shown.length, insert: value } });
  }, [value]);
  return <div ref={parent} className="h-40 shrink-0 border-b bg-panel font-mono text-xs focus-within:border-accent" />;
}
