import type { IndexStep } from "../step";

export const profileStep: IndexStep = { logFragments: [], run: async () => {} };
