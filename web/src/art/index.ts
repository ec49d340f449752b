const pictures = import.meta.glob<string>("./*.svg", { eager: true, import: "default" });

export const artNames = Object.keys(pictures).map((file) => file.slice(2, -4));

/** The address of one of our illustrations. */
export function art(name: string): string {
  return pictures[`./${name}.svg`] ?? pictures["./research.svg"] ?? "";
}
