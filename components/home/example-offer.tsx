"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { archiveHref } from "@/lib/model/view";
import { refreshArchive } from "../shell/use-archive";
import { api, Badge, Button, ErrorNotice, Spinner } from "../ui";

export function ExampleOffer(): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const example = useMutation({
    mutationFn: () => api("POST /examples", {}),
    onSuccess({ broken }): void {
      void refreshArchive(client, broken.id);
      router.push(archiveHref(broken.id));
    },
  });
  return (
    <section
      aria-label="Example"
      className="flex flex-col items-start justify-center gap-2 rounded-lg border bg-panel p-5"
    >
      <h2 className="flex items-center gap-2 text-base font-semibold">
        No archive at hand? <Badge tone="note">Synthetic</Badge>
      </h2>
      <p className="text-muted">
        Follow a small broken cluster from root cause to symptom, then compare it with its healthy twin. Both are made
        up, and indexed like any upload.
      </p>
      <Button disabled={example.isPending} onClick={() => example.mutate()}>
        {example.isPending && <Spinner />}
        Open the example
      </Button>
      <ErrorNotice error={example.error} />
    </section>
  );
}
