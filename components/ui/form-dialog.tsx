"use client";

import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useId } from "react";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { ErrorNotice } from "./states";

export interface FormDialogProps extends DialogProps {
  submitLabel: string;
  danger?: boolean;
  /** Gets the trimmed text of a field by its name. The dialog closes on success, and shows a failure. */
  onSubmit(field: (name: string) => string, form: FormData): Promise<unknown>;
}

export function FormDialog({ submitLabel, danger, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const submit = useMutation({
    mutationFn: (form: FormData) => onSubmit((name) => String(form.get(name) ?? "").trim(), form),
    onSuccess: dialog.onClose,
  });
  return (
    <Dialog {...dialog}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!submit.isPending) submit.mutate(new FormData(event.currentTarget));
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
      >
        {children}
        <ErrorNotice error={submit.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} disabled={submit.isPending}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function TextField({
  label,
  hint,
  ...input
}: { label: string; hint?: string } & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input id={id} autoComplete="off" aria-describedby={hint && `${id}-hint`} className="field" {...input} />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
