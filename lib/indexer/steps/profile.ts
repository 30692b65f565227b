import { buildProfile } from "../../analysis/profile/build-profile";
import { namesOf } from "../../analysis/profile/cluster";
import { LOG_COMPONENTS_FILE, logComponents } from "../../analysis/profile/log-components";
import { NameMasker } from "../../analysis/profile/names";
import { PROFILE_FILE } from "../../analysis/profile/profile";
import { POD_WORKLOADS_FILE, Workloads } from "../../analysis/profile/workloads";
import type { IndexStep } from "../step";

/** Stores what a comparison with any other archive needs, so that opening one reads two small files. */
export const profileStep: IndexStep = {
  async run({ snapshot, writeJson }) {
    const names = namesOf(snapshot);
    const masker = new NameMasker(names);
    const workloads = new Workloads(snapshot, masker);
    await writeJson(PROFILE_FILE, await buildProfile(snapshot, names, workloads));
    await writeJson(LOG_COMPONENTS_FILE, logComponents(snapshot, names, masker, workloads));
    await writeJson(POD_WORKLOADS_FILE, workloads.podKeys());
  },
};
