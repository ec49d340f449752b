import { type KeyboardEvent, useState } from "react";
import { IconButton } from "@/ui/Button";
import type { Tool } from "./commands";

export type Action = Pick<Tool, "label" | "icon"> & { act: () => void; expanded?: boolean };

/** One stop for Tab. The arrow keys move within it. */
export function Toolbar({ label, actions }: { label: string; actions: Action[] }) {
  const [current, setCurrent] = useState(0);
  function move(event: KeyboardEvent) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step)
      event.currentTarget.querySelectorAll("button")[(current + step + actions.length) % actions.length]?.focus();
  }
  return (
    <div role="toolbar" aria-label={label} onKeyDown={move} className="mt-1.5 flex flex-wrap rounded-t-lg bg-sand px-1">
      {actions.map(({ label, icon, act, expanded }, index) => (
        <IconButton
          key={label}
          label={label}
          icon={icon}
          aria-expanded={expanded}
          tabIndex={index === current ? 0 : -1}
          className="[&>svg]:size-[18px]"
          onFocus={() => setCurrent(index)}
          onClick={act}
        />
      ))}
    </div>
  );
}
