export * from "./alerts";
export * from "./conditions";
export * from "./containers";
export * from "./etcd";
export * from "./network-startups";
export * from "./operator-transitions";
export * from "./versions";
export * from "./workloads";
