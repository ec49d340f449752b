// A form's values as a tree, and its fields as the dotted paths that the server's errors use.

type Tree = Record<string, unknown>;

export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((node, key) => (node as Tree | undefined)?.[key], root);
}

export function withValueAt<T>(root: T, path: string, value: unknown): T {
  const [key = "", ...rest] = path.split(".");
  const inner = rest.length > 0 ? withValueAt(valueAt(root, key), rest.join("."), value) : value;
  return Object.assign(Array.isArray(root) ? [] : {}, root, { [key]: inner });
}

/** Whether a form would show the two alike: 5 is "5", and an empty field is one that is not there. */
export function looksSame(one: unknown, other: unknown): boolean {
  const trees = [one, other].filter((value): value is Tree => typeof value === "object" && value !== null);
  const text = (value: unknown) => (value === false ? "" : String(value ?? ""));
  if (trees.length === 0) return text(one) === text(other);
  if (Array.isArray(one) && Array.isArray(other) && one.length !== other.length) return false;
  return [...new Set(trees.flatMap(Object.keys))].every((key) =>
    looksSame((one as Tree)?.[key], (other as Tree)?.[key]),
  );
}
