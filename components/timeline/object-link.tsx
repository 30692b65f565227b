"use client";

import type { ReactNode } from "react";
import { AppLink, useLinks } from "@/components/ui";
import type { ObjectRef } from "@/lib/model/contract";

/** Subjects that are no Kubernetes objects, and so have no page. */
const NOT_RESOURCES = new Set(["Alert", "AnsibleTask", "Container", "LogFile", "SystemdUnit"]);

/** What an item or a link is about, and where it ran. */
export function ObjectLink({ object, node }: { object: ObjectRef | null; node: string | null }): ReactNode {
  const links = useLinks();
  if (!object) return node;
  const name = `${object.kind} ${object.namespace ? `${object.namespace}/` : ""}${object.name}`;
  return (
    <>
      {NOT_RESOURCES.has(object.kind) ? name : <AppLink href={links.resource(object)}>{name}</AppLink>}
      {node && !object.name.endsWith(node) && ` on ${node}`}
    </>
  );
}
