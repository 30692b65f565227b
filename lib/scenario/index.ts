export type { At } from "./clock";
export type { NodeBuilder, OperatorBuilder } from "./cluster-builders";
export { type ExampleKind, exampleFiles } from "./example";
export type { Files } from "./layouts";
export type { LogBuilder } from "./log-builder";
export type { ContainerBuilder, PodBuilder } from "./pod-builder";
export { Scenario, type ScenarioOptions } from "./scenario";
