import type { Assessment } from "@/lib/model/overview";
import type { IconName, Tone } from "../ui";

export const HEALTH_LOOKS: Record<Assessment["health"], { tone: Tone; icon: IconName }> = {
  broken: { tone: "critical", icon: "critical" },
  warning: { tone: "warning", icon: "warning" },
  healthy: { tone: "ok", icon: "ok" },
  unknown: { tone: "neutral", icon: "unknown" },
};
