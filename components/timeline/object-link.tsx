"use client";

import type { ReactNode } from "react";
import { AppLink, useLinks } from "@/components/ui";
import type { ObjectRef } from "@/lib/model/contract";
import { isResource } from "@/lib/model/resources";

/** What an item or a link is about, and where it ran. */
export function ObjectLink({ object, node }: { object: ObjectRef | null; node: string | null }): ReactNode {
  const links = useLinks();
  if (!object) return node;
  const name = `${object.kind} ${object.namespace ? `${object.namespace}/` : ""}${object.name}`;
  return (
    <>
      {isResource(object) ? <AppLink href={links.resource(object)}>{name}</AppLink> : name}
      {node && !object.name.endsWith(node) && ` on ${node}`}
    </>
  );
}
