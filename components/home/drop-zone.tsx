"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button, type ButtonProps, cx, Icon } from "../ui";
import { PasteBox } from "./paste-box";
import type { OnFiles } from "./picked-files";
import { droppedFiles, pickedFrom } from "./picked-files";

export interface PickButtonProps extends Omit<ButtonProps, "onClick"> {
  folder?: boolean;
  onFiles: OnFiles;
  children: string;
}

export function PickButton({ folder, onFiles, ...button }: PickButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        multiple
        type="file"
        aria-label={button.children}
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          onFiles(Promise.resolve(pickedFrom(target.files ?? [])));
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
      />
    </>
  );
}

/** Takes a drop anywhere in the window: a near miss would otherwise make the browser open the file. */
function useWindowDrop(onFiles: OnFiles): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const listen = (
      type: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, transfer: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        { signal: stop.signal },
      );
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => event.relatedTarget === null && setOver(false));
    listen("drop", (_, transfer) => {
      setOver(false);
      onFiles(droppedFiles(transfer));
    });
    return () => stop.abort();
  }, [onFiles]);
  return over;
}

export function DropZone({ onFiles, children }: { onFiles: OnFiles; children?: ReactNode }): ReactNode {
  const over = useWindowDrop(onFiles);
  return (
    <section
      aria-label="Upload"
      className={cx(
        "flex flex-col items-center justify-center gap-1.5 rounded-lg border border-dashed px-6 py-6 text-center",
        over ? "border-accent bg-accent-soft" : "border-line-strong bg-panel",
      )}
    >
      <Icon name="upload" className="size-6 text-accent" />
      <h1 className="text-lg font-semibold">Drop a must-gather here</h1>
      <p className="max-w-xl text-muted">
        Or an installer bundle, Insights archive, sosreport or loose logs: tar, gzip, xz, zip or a folder. Files dropped
        together become one archive.
      </p>
      <div className="mt-1.5 flex flex-wrap justify-center gap-2">
        <PickButton variant="primary" icon="file" onFiles={onFiles}>
          Choose files
        </PickButton>
        <PickButton folder icon="folder" onFiles={onFiles}>
          Choose a folder
        </PickButton>
        <PasteBox onFiles={onFiles} />
      </div>
      {children}
    </section>
  );
}
