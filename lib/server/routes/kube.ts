import { z } from "zod";
import { answerKube } from "../kube/api";
import { readOnly } from "../kube/status";
import { defineArchiveRoute, defineRoute } from "../route";

export const kubeRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/k8s/{rest}",
    summary: "The archive as a read-only Kubernetes API, also at /k8s/{id} from the root. Refusals are Status objects.",
    params: z.object({ id: z.string(), rest: z.string().describe("A path of the Kubernetes API, with its slashes.") }),
    produces: ["application/json", "text/plain"],
    handle: ({ index, params, request, signal }) => answerKube(index, params.rest, request, signal),
  }),
  ...(["POST", "PUT", "PATCH", "DELETE"] as const).map((method) =>
    defineRoute({
      method,
      path: "/archives/{id}/k8s/{rest}",
      summary: "Always refused, with a Status that says why.",
      status: 405,
      produces: ["application/json"],
      handle(): never {
        throw readOnly();
      },
    }),
  ),
];
