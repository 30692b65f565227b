import { expect, type Locator } from "@playwright/test";

/** The range on a timeline, once no gesture moves it. Both ends are read at one moment. */
export async function rangeOf(lanes: Locator) {
  await expect(lanes.page().locator("[data-moving]")).toHaveCount(0);
  const [from, to] = await lanes.evaluate(({ dataset }) => [Date.parse(dataset.from!), Date.parse(dataset.to!)]);
  return { from: from!, to: to!, length: to! - from! };
}
