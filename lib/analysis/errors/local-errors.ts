// Errors that a program meets in its own container or on its own host.
import { type ErrorClass, given } from "./error-class";

/** The path that an error's clause follows, in Go, C and Node.js; or that follows it, in Python. */
const about = (words: string): RegExp[] => [
  new RegExp(String.raw`(?<path>/[^\s:"'()]{1,300})["']?:? (?:failed )?\(?(?:\d+: )?(?:${words})`, "i"),
  new RegExp(String.raw`(?:${words})(?:[:,] (?:\w{1,12} )?'(?<path>[^']{1,300})')?`, "i"),
];
const at = (path: string | undefined): string => given(path, (it) => ` ${it}`);

export const LOCAL_ERRORS: readonly ErrorClass[] = [
  {
    id: "no-space",
    patterns: about("no space left on device|disk quota exceeded|database or disk is full|ENOSPC"),
    says: ({ path }) => `the disk${given(path, (it) => ` that holds ${it}`)} is full`,
    advice: "Enlarge the volume or free space on it, and shorten the retention of what fills it.",
    nature: "answer",
  },
  {
    id: "read-only",
    patterns: about("read-only file system|EROFS"),
    says: ({ path }) => `it must write${at(path)} on a file system that is read-only`,
    advice:
      "Mount a writable volume there, or drop readOnly or readOnlyRootFilesystem. If the volume was writable before, look for storage errors in the node's kernel log.",
    nature: "answer",
  },
  {
    id: "port-in-use",
    patterns: [
      /[Pp]ort (?<listens>\d{1,5}) (?:was|is) already in use/,
      /:(?<listens>\d{2,5})\b.{0,30}address already in use/i,
      /address already in use(?: \S{0,40}:(?<listens>\d{2,5}))?|EADDRINUSE(?!: address)/i,
    ],
    says: ({ listens }) => `${listens ? `port ${listens}` : "its port"} is already in use`,
    advice:
      "Find what else listens there (another container of the pod or, on the host's network, any process of the node), and move one of the two.",
    nature: "answer",
  },
  {
    id: "permission",
    patterns: about("permission denied|EACCES|operation not permitted|access denied by server"),
    says: ({ path }) => `it lacks permission${given(path, (it) => ` for ${it}`)}`,
    advice:
      "Make the file's or export's owner, mode and SELinux label fit the user that the container runs as, or set runAsUser and fsGroup to fit them.",
    nature: "answer",
  },
  {
    id: "exhausted",
    patterns: [
      /too many open files|OutOfMemoryError|heap out of memory|MemoryError|cannot allocate memory|OOM command not allowed|can't start new thread|unable to create (?:new )?native thread|fork: (?:retry: )?resource temporarily unavailable/i,
    ],
    says: () => "it has run out of memory, files or threads",
    advice: "Raise the limit that the message names if use levels off, and report a leak if it only grows.",
    nature: "lasting",
  },
  {
    id: "damaged-data",
    patterns: [
      /\bcorrupt(?:ed|ion)?\b|checksum (?:mismatch|error)|crc mismatch|input\/output error|structure needs cleaning|bad superblock|Wrong signature trying to load|Bad file format|stale (?:NFS )?file handle/i,
    ],
    says: () => "its data is damaged or cannot be read",
    advice: "Keep a copy, check the storage beneath, then repair the data or restore it from a backup.",
    nature: "lasting",
  },
  {
    id: "missing-file",
    patterns: [
      /(?:Cannot find module|No module named) '(?<path>[^']{1,200})'/,
      ...about("no such file or directory|ENOENT(?!: no such)"),
    ],
    says: ({ path }) => `${path ?? "a file that it needs"} is missing`,
    advice: "Check the path against the container's mounts and its image.",
    nature: "lasting",
  },
  {
    id: "bad-configuration",
    patterns: [
      /invalid (?:config|value|argument|option|parameter|character|literal|syntax)|unknown (?:flag|directive|option|field)|flag provided but not defined|unrecognized (?:option|argument)|Bad directive|(?:failed|unable) to (?:parse|unmarshal|decode)|error (?:parsing|converting YAML)|cannot unmarshal|yaml: line \d|SyntaxError|JSONDecodeError|KeyError: |(?:variable|setting|parameter) .{0,60}(?:is )?(?:not set|required|missing)|must be set|missing required|Required value/i,
    ],
    says: () => "a setting is not valid",
    advice: "Correct the setting that the message names, or go back to the configuration that worked.",
    nature: "lasting",
  },
];
