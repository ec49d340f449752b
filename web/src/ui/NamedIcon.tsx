import {
  Activity,
  BookOpen,
  Brain,
  Droplets,
  Files,
  FlaskConical,
  Layers,
  Leaf,
  ListChecks,
  ListOrdered,
  type LucideIcon,
  Microscope,
  NotebookPen,
  Pill,
  ScanLine,
  Search,
  Sprout,
  UserRound,
  Users,
  Utensils,
  Wheat,
  Wind,
} from "lucide-react";

const icons: Record<string, LucideIcon> = {
  activity: Activity,
  "book-open": BookOpen,
  brain: Brain,
  droplets: Droplets,
  files: Files,
  "flask-conical": FlaskConical,
  layers: Layers,
  "list-checks": ListChecks,
  "list-ordered": ListOrdered,
  microscope: Microscope,
  "notebook-pen": NotebookPen,
  pill: Pill,
  "scan-line": ScanLine,
  search: Search,
  sprout: Sprout,
  "user-round": UserRound,
  users: Users,
  utensils: Utensils,
  wheat: Wheat,
  wind: Wind,
};

export const iconNames = Object.keys(icons);

/** An icon that content names. Any other name draws a leaf. */
export function NamedIcon({ name, size }: { name: string; size?: number }) {
  const Icon = icons[name] ?? Leaf;
  return <Icon size={size} className="text-leaf" />;
}
