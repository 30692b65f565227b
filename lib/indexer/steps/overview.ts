import type { IndexStep } from "../step";

export const overviewStep: IndexStep = { logFragments: [], run: async () => {} };
