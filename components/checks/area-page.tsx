"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { CHECK_AREAS, type CheckArea } from "@/lib/model/check-areas";
import { ButtonLink, EmptyState, Loaded, Panel, ScrollPage, useApi, useArchiveId, useLinks } from "../ui";
import { AlertsArea } from "./alerts";
import { ApiLoadArea } from "./api-load";
import { CapacityArea } from "./capacity";
import { CertificatesArea } from "./certificates";
import { CheckList } from "./check-list";
import { AreaLinks } from "./checks-page";
import { EtcdArea } from "./etcd";
import { MachineConfigArea } from "./machine-config";
import { OperatorsArea } from "./operators";
import { UpgradeArea } from "./upgrade";

const PAGES: Record<CheckArea, (props: { id: string }) => ReactNode> = {
  etcd: EtcdArea,
  certificates: CertificatesArea,
  upgrade: UpgradeArea,
  operators: OperatorsArea,
  capacity: CapacityArea,
  "machine-config": MachineConfigArea,
  "api-load": ApiLoadArea,
  alerts: AlertsArea,
};

export function AreaPage(): ReactNode {
  const id = useArchiveId();
  const links = useLinks();
  const query = useApi("/archives/{id}/checks", { id });
  const area = useParams<{ area: string }>().area as CheckArea;
  if (!Object.hasOwn(PAGES, area))
    return (
      <EmptyState
        icon="unknown"
        title="No such area"
        action={<ButtonLink href={links.fresh("checks")}>All checks</ButtonLink>}
      />
    );
  const Page = PAGES[area];
  return (
    <>
      <AreaLinks current={area} />
      <Loaded query={query}>
        {({ checks }) => (
          <ScrollPage>
            <Panel flush title={CHECK_AREAS[area]}>
              <CheckList checks={checks.filter((check) => check.area === area)} open={area === "upgrade"} />
            </Panel>
            <Page id={id} />
          </ScrollPage>
        )}
      </Loaded>
    </>
  );
}
