import type { SignalRule } from "../../diagnosis/signals/signal";
import { on, who } from "../../diagnosis/signals/wording";

export const processCrashed: SignalRule = {
  id: "process-crashed",
  name: "Process crashed",
  layer: "pod",
  impact: "notice",
  symptom: true,
  describe: (s) => `${s.details.process ? `${s.details.process}${on(s)} dumped core` : `${who(s)} panicked`}`,
  meaning: "A panic or a core dump is a bug in the program, whatever set it off.",
  // "Observed a panic" is left out: such a panic may have been recovered.
  signatures: [
    { words: "panic: ", pattern: /^panic: / },
    { words: "fatal error: ", pattern: /^fatal error: / },
    { words: "dumped core", pattern: /Process \d+ \((?<process>[^)]{1,40})\) of user \d+ dumped core/ },
  ],
  distinctBy: ["process"],
  advice: ["Report it with the stack trace that follows the message, and the component's version."],
};
