"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { ResourceKind } from "@/lib/model/api/explore";
import { formatCount } from "@/lib/model/format";
import { namesKind } from "@/lib/model/short-names";
import { AppLink, cx, useLinks } from "../ui";
import { groupKinds } from "./kind-groups";

function typeKey({ kind, group }: ResourceKind): string {
  return `${kind}.${group}`;
}

export function KindList({
  kinds,
  current,
}: {
  kinds: readonly ResourceKind[];
  current: ResourceKind | undefined;
}): ReactNode {
  const links = useLinks();
  const [text, setText] = useState("");
  const router = useRouter();
  const word = text.trim().toLowerCase();
  const named = kinds.filter(({ kind }) => namesKind(word, kind));
  const found = kinds.filter((type) => typeKey(type).toLowerCase().includes(word) && !named.includes(type));
  const sections = [["By name", named] as const, ...groupKinds(found)];
  const [best] = sections.flatMap(([, types]) => types);
  const hrefOf = ({ kind, group }: ResourceKind): string => links.page("resources", { kind, group });
  return (
    <nav aria-label="Kinds" className="flex w-48 max-sm:w-28 shrink-0 flex-col border-r bg-panel">
      <input
        aria-label="Find a kind"
        placeholder="Find a kind: co, pvc…"
        className="field m-1.5 shrink-0"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key }) => key === "Enter" && best && router.push(hrefOf(best))}
      />
      <div className="min-h-0 flex-1 overflow-y-auto px-1.5 pb-1.5">
        {!best && <p className="px-1.5 text-muted">No such kind in this archive</p>}
        {sections.map(
          ([title, types]) =>
            types.length > 0 && (
              <div key={title}>
                <h2 className="px-1.5 pt-1.5 text-xs font-semibold text-muted">{title}</h2>
                {types.map((type) => (
                  <AppLink
                    key={typeKey(type)}
                    href={hrefOf(type)}
                    aria-current={type === current ? "page" : undefined}
                    title={`${type.kind} (${type.group || "core"})`}
                    className={cx(
                      "flex min-h-6 items-center justify-between gap-2 rounded px-1.5",
                      type === current ? "bg-accent-soft text-accent" : "hover:bg-hover",
                    )}
                  >
                    <span className="truncate">
                      {type.kind}
                      {type.group && kinds.some((other) => other !== type && other.kind === type.kind) && (
                        <span className="block truncate text-xs text-muted">{type.group}</span>
                      )}
                    </span>{" "}
                    <span className="text-xs text-muted">{formatCount(type.count)}</span>
                  </AppLink>
                ))}
              </div>
            ),
        )}
      </div>
    </nav>
  );
}
