import type { ObjectRef } from "../../model/contract";
import { formatDuration } from "../../model/time";
import { API_SHUTDOWNS_TRACK } from "../../model/timeline";
import { type ApiReport, type ApiShutdown, nodeRef, apiShutdowns as shutdownsOf } from "../facts";
import type { Builder, Draft } from "./draft";

/** Each shutdown of an API server, from the signal until it serves again, on the node where it ran. */
export const apiShutdowns: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    const { all, faults } = await shutdownsOf(snapshot);
    return [...all.map(shutdown), ...faults.map(fault)];
  },
};

function moment({
  server,
  object,
  node,
  time,
  step,
}: ApiReport): Omit<Draft, "label" | "tone" | "summary" | "evidence"> {
  const lane = node === null ? (object as ObjectRef) : nodeRef(node);
  return {
    object: lane,
    node,
    track: API_SHUTDOWNS_TRACK,
    basis: "events",
    start: time,
    end: time,
    key: server + step,
  };
}

function fault(report: ApiReport): Draft {
  const { server, message, evidence } = report;
  const summary = `${server}: ${message}`;
  return { ...moment(report), label: "Unclean shutdown", tone: "warning", summary, evidence: [evidence] };
}

function shutdown({ began, finished, ready, outageEnd }: ApiShutdown): Draft {
  const { server, node, time } = began;
  const until = (report: ApiReport): string => formatDuration(report.time - time);
  const clauses = [
    finished ? `shut down in ${until(finished)}` : "began to shut down",
    ready ? `, and was ready again after ${until(ready)}` : finished ? "" : "; no end is recorded",
    outageEnd ? `. No API server was ready for ${until(outageEnd)}` : "",
  ];
  return {
    ...moment(began),
    label: `${server} shutdown`,
    tone: outageEnd ? "warning" : "busy",
    end: (ready ?? outageEnd ?? finished ?? began).time,
    summary: `${server}${node ? ` on ${node}` : ""} ${clauses.join("")}`,
    evidence: [...new Set([began, finished, ready, outageEnd].flatMap((report) => report?.evidence ?? []))],
  };
}
