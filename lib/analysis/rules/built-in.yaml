# Rules that are only a wording and advice. The format is described in docs/team-rules.md.

id: multus-waiting
name: Multus waits for the network
title: Multus{on node} {is waiting|waited} for the default network
role: sandbox-failure
match:
  words: { text: waiting for readinessindicatorfile, unless: '\(on del\)' }
explanation: Multus gives a pod no network until the main plugin on that node says that it is ready.
unknown: nothing shows why the default network is not ready on this node
collect: network log
advice: Find the node's {network pod}, and read why it is not ready.
commands:
  List the node's pods: oc get pods -A -o wide --field-selector spec.nodeName={node}
---
id: cni-plugin-failed
name: Pod sandboxes fail
title: pod sandboxes {fail|failed}{on node}, where the CNI plugin dies
role: sandbox-failure
# Every node runs the same plugin.
fold: all
match:
  words: netplugin failed
explanation: The plugin died before it could report an error, which usually means that its binary cannot run at all.
unknown: the plugin's own error was not found. It goes to CRI-O, on a line with no log level
collect: crio journal
advice: Search the node's CRI-O journal for lines that start with the plugin's path.
commands:
  Read the node's crio journal: oc adm node-logs {node} -u crio
---
id: cni-server-down
name: Network plugin does not answer
title: the network plugin{on node} {does|did} not answer CNI requests
role: sandbox-failure
match:
  words:
    - text: failed to send cni request
      pattern: 'dial unix \S{1,200}: connect: (?:connection refused|no such file)'
      unless: 'failed to destroy network|\(delete\)|KillPodSandbox'
    # From 4.16 the shim first waits for Multus's daemon to listen.
    - "cmdadd (shim): timed out"
explanation: The CNI binary hands each request to a network pod on its node, and nothing listens on that pod's socket.
unknown: nothing shows why the network pod is not listening
collect: [network log, multus log]
advice: Find the node's network pod that owns the socket in the message, and read why it is not running.
commands:
  List the node's pods: oc get pods -A -o wide --field-selector spec.nodeName={node}
---
id: runtime-restarted
name: Runtime restarted
title: the container runtime or node service{on node} was restarted
role: context
match:
  words:
    - { text: stopping docker application, in: log }
    - { text: stopping openshift node, in: log }
    - { text: stopping kubernetes kubelet, in: log }
    - { text: stopping container runtime interface, in: log }
    # systemd can be set to put a unit's name before its description.
    - { text: "stopping kubelet.service - ", in: log }
    - { text: "stopping crio.service - ", in: log }
explanation: Every container on the node may have been started afresh, and met a fault that was already there.
---
id: process-crashed
name: Process crashed
title: ["{process}{on node} {ended}", "{process}{on node} dumped core", "{object} panicked"]
role: symptom
distinctBy: process
match:
  # "Observed a panic" is left out: such a panic may have been recovered.
  words:
    - { text: "panic: ", pattern: "^panic: " }
    - { text: "fatal error: ", pattern: "^fatal error: " }
    - { text: dumped core, pattern: 'Process \d+ \((?<process>[^)]{1,40})\) of user \d+ dumped core' }
    - text: without generating a coredump
      pattern: 'Process \d+ \((?<process>[^)]{1,40})\) of user \d+ (?<ended>terminated abnormally)'
explanation: A panic or a core dump is a bug in the program, whatever set it off.
advice: Report it with the stack trace that follows the message, and the component's version.
