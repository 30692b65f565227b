"use client";

import type { ReactNode } from "react";
import { AppHeader } from "@/components/shell/app-header";
import { ButtonLink, EmptyState, PageTitle } from "@/components/ui";

export default function NotFound(): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={["No such page"]} />
      <AppHeader />
      <main className="flex flex-1 flex-col">
        <EmptyState icon="unknown" title="No such page" action={<ButtonLink href="/">All archives</ButtonLink>}>
          Check that the whole address was copied.
        </EmptyState>
      </main>
    </div>
  );
}
