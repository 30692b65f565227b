import type { IndexStep } from "../step";

export const findingsStep: IndexStep = { logFragments: [], run: async () => {} };
