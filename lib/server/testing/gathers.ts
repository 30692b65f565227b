import { createHash } from "node:crypto";
import { Scenario } from "../../scenario";

/** A must-gather of one node and one pod, whose log has one line with `message`. */
export function smallGather(name = "maple", message = `hello from ${name}`) {
  const scenario = new Scenario({ name });
  const node = scenario.node(`${name}-worker-0`);
  scenario.pod("shop", "cart-0", { node }).container("cart").log.info(10, message);
  return scenario.mustGather(`must-gather-${name}/image`);
}

/** The same with a binary file in it, so that its tar is at least `bytes` long. */
export function paddedGather(bytes: number, name = "maple") {
  const noise = createHash("shake256", { outputLength: bytes }).update(name).digest();
  return { ...smallGather(name), [`must-gather-${name}/image/core.bin`]: noise };
}
