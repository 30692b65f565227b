import { expect, it } from "vitest";
import { indexFiles } from "../../indexer/testing/index-files";
import { Scenario } from "../../scenario";
import { etcdState } from ".";

async function stateOf(files: Record<string, string>) {
  const cluster = new Scenario();
  for (const name of ["master-0", "master-1", "master-2"]) cluster.node(name);
  for (const [name, text] of Object.entries(files)) cluster.file(`etcd_info/${name}.json`, text);
  const { snapshot, dispose } = await indexFiles(cluster.mustGather());
  await dispose();
  return etcdState(snapshot);
}

it("joins etcdctl's answers by member, with whole ids and each alarm once", async () => {
  const id = "15496572367184033116";
  const status = (host: number, member: string) =>
    `{"Endpoint":"https://10.0.0.${host}:2379","Status":{"header":{"member_id":${member}},"version":"3.5.18","dbSize":900,"dbSizeInUse":400,"leader":${id},"errors":["memberID:${id} alarm:NOSPACE "]}}`;
  const state = await stateOf({
    member_list: `{"members":[{"ID":${id},"name":"master-0","clientURLs":["https://10.0.0.10:2379"]},{"ID":7,"peerURLs":["https://10.0.0.99:2380"],"isLearner":true}]}`,
    endpoint_status: `[${status(10, id)},${status(11, "11")}]`,
    endpoint_health: JSON.stringify([
      { endpoint: "https://10.0.0.10:2379", health: false, took: "9ms", error: "Active Alarm(s): NOSPACE " },
      { endpoint: "unixs://10.0.0.10:0", health: false, took: "5s", error: "context deadline exceeded" },
      { endpoint: "https://10.0.0.12:2379", health: false, took: "5s", error: "context deadline exceeded" },
    ]),
    alarm_list: `{"alarms":[{"memberID":${id},"alarm":1}]}`,
    object_count: '{"pods":"321","events":"9291"}',
  });
  expect(state.members).toMatchObject([
    { name: "10.0.0.99", node: null, learner: true, health: null, database: null },
    { name: "master-0", id: BigInt(id).toString(16), leader: true, health: { answers: true }, database: { size: 900 } },
    { name: "master-1", id: "b", node: "master-1", leader: false, database: { inUse: 400 } },
    { name: "master-2", id: null, health: { answers: false, error: "context deadline exceeded" } },
  ]);
  expect(state.alarms).toMatchObject([
    { type: "NOSPACE", member: { name: "master-0" }, evidence: { text: expect.stringContaining("alarm:NOSPACE") } },
  ]);
  expect(state.quota).toBe(8 * 2 ** 30);
  expect(state.objectCounts[0]).toEqual({ resource: "events", count: 9291 });
});

it("knows nothing from files that etcdctl left empty or filled with an error", async () => {
  expect(await stateOf({ member_list: "", alarm_list: "Error: context deadline exceeded\n" })).toBeNull();
});
