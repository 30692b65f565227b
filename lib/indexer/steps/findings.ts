import { findFindings } from "../../analysis/diagnosis/findings";
import type { IndexStep } from "../step";

export const findingsStep: IndexStep = {
  run: async ({ snapshot, writeJson }) => writeJson("findings", await findFindings(snapshot)),
};
