import { FINDING_FRAGMENTS, findFindings } from "../../analysis/diagnosis/findings";
import type { IndexStep } from "../step";

export const findingsStep: IndexStep = {
  logFragments: FINDING_FRAGMENTS,
  run: async ({ snapshot, writeJson }) => writeJson("findings", await findFindings(snapshot)),
};
