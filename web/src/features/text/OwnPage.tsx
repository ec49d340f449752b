import { useRead } from "@/api/reads";
import { TextView } from "./TextView";

export default function OwnPage() {
  return <TextView view={useRead("/api/ui/own-pages/{id}")} back={{ to: "/", label: "Back to Home" }} />;
}
