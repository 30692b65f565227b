import type { IndexStep } from "../step";

export const timelineStep: IndexStep = { logFragments: [], run: async () => {} };
