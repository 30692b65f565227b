"use client";

import { type ReactNode, useEffect, useId, useState } from "react";
import { Button, FormDialog, TextField } from "../ui";
import type { OnFiles } from "./picked-files";
import { pickedFrom } from "./picked-files";

const EXAMPLE = `$ oc get pods -n shop
NAME     READY   STATUS             RESTARTS      AGE
cart-0   0/1     CrashLoopBackOff   12 (2m ago)   3h
$ oc describe pod cart-0 -n shop
…`;

/** Takes terminal output as an upload of one file. Pasting anywhere on the page but in a field opens it too. */
export function PasteBox({ onFiles }: { onFiles: OnFiles }): ReactNode {
  const [text, setText] = useState<string | null>(null);
  const id = useId();
  useEffect(() => {
    const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
      const pasted = clipboardData?.getData("text/plain") ?? "";
      const isTaken = target instanceof Element && target.closest("input, textarea, dialog");
      if (!isTaken && pasted.trim() !== "") setText(pasted);
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);

  async function submit(field: (name: string) => string, form: FormData): Promise<void> {
    if (field("text") === "") throw new Error("Paste some output first.");
    const name = field("name").replace(/[/\\]/g, "-") || "pasted-output";
    // Untrimmed, since a description is read by its indentation.
    onFiles(Promise.resolve(pickedFrom([new File([String(form.get("text"))], `${name}.txt`)])));
  }

  return (
    <>
      <Button icon="copy" onClick={() => setText("")}>
        Paste text
      </Button>
      {text !== null && (
        <FormDialog
          title="Paste terminal output"
          submitLabel="Analyse"
          onSubmit={submit}
          onClose={() => setText(null)}
          wide
        >
          <div className="flex flex-col gap-1">
            <label htmlFor={id} className="font-medium">
              Output
            </label>
            <textarea
              id={id}
              name="text"
              rows={16}
              wrap="off"
              spellCheck={false}
              defaultValue={text}
              placeholder={EXAMPLE}
              aria-describedby={`${id}-hint`}
              className="field h-auto py-1.5 font-mono text-xs"
            />
            <p id={`${id}-hint`} className="text-xs text-muted">
              Any mix of oc get, oc describe, YAML, JSON and logs. Keep the commands: they tell the namespace, and whose
              log it is.
            </p>
          </div>
          <TextField label="Name" name="name" placeholder="pasted-output" maxLength={100} />
        </FormDialog>
      )}
    </>
  );
}
