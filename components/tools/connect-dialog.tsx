"use client";

import { type ReactNode, useState } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { archiveStem } from "@/lib/model/format";
import { kubeconfig } from "@/lib/model/kubeconfig";
import { useSession } from "../shell/app-header";
import { Dialog, ErrorNotice, Segmented } from "../ui";
import { Snippet } from "./snippet";

const TOKEN_SOURCES = {
  token: "The token is the one that you sign in with.",
  oidc: "Make a token under Personal tokens, in the menu with your name.",
};

const FORMS = [
  { value: "command", label: "Command" },
  { value: "kubeconfig", label: "Kubeconfig" },
] as const;

export function ConnectDialog({ archive, onClose }: { archive: ArchiveDetails; onClose(): void }): ReactNode {
  const [form, setForm] = useState("command");
  const signIn = useSession()?.signIn ?? "none";
  const server = `${location.origin}/k8s/${archive.id}`;
  const secured = signIn !== "none";
  // Without these flags oc would send the credentials of whatever cluster the user is logged in to.
  const credentials = secured ? ' --token="$GATHERLINE_TOKEN"' : location.protocol === "https:" ? " --token=none" : "";
  const text =
    form === "command"
      ? `oc --kubeconfig=/dev/null --server=${server}${credentials} get pods -A`
      : kubeconfig({ name: archiveStem(archive.name), server, token: secured ? "YOUR-TOKEN" : null });
  return (
    <Dialog wide title="Use with oc or kubectl" onClose={onClose}>
      <p className="text-muted">
        The archive answers get, describe, logs and events as its cluster did. It is read-only, secrets are masked, and
        ages in tables count from collection.
      </p>
      <div>
        <Segmented label="Form" value={form} options={FORMS} onChange={setForm} />
      </div>
      <Snippet label={form} text={text} />
      {form === "kubeconfig" && (
        <p className="text-muted">Save it as a file and set KUBECONFIG to its path: your scripts then run unchanged.</p>
      )}
      {secured && <p className="text-muted">{TOKEN_SOURCES[signIn]}</p>}
      {secured && location.protocol !== "https:" && (
        <ErrorNotice error="oc and kubectl send a token only over HTTPS, and this address is plain HTTP. Ask whoever runs this server for its HTTPS address." />
      )}
    </Dialog>
  );
}
