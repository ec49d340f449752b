import "@/styles/index.css";
import { StrictMode, startTransition } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";
import { createQueryClient } from "@/api/queryClient";
import { readQuery } from "@/api/reads";
import { App } from "./App";
import { loadPage, loadScreen } from "./loadScreen";
import { openFoldsForPrint } from "./printFolds";
import { byPath, type Handover, plan, type Screen } from "./screen";

const client = createQueryClient();

async function resume({ address, answers, missing }: Handover): Promise<Screen> {
  const { route, reads } = plan(address);
  for (const [index, [, url]] of reads.slice(0, answers.length).entries()) {
    client.setQueryData(readQuery(url).queryKey, answers[index]);
  }
  const data = byPath(reads, answers);
  return missing ? { data, missing } : { route, data, Page: await loadPage(route) };
}

async function start(root: HTMLElement) {
  const handover: Handover | null = JSON.parse(document.getElementById("handover")?.textContent ?? "null");
  const address = handover?.address ?? { pathname: location.pathname, search: location.search };
  const first = await (handover ? resume(handover) : loadScreen(client, address, { data: {} }));
  const app = (
    <StrictMode>
      <BrowserRouter useTransitions={false}>
        <App client={client} first={first} firstAddress={address} load={loadScreen} />
      </BrowserRouter>
    </StrictMode>
  );
  // As a transition, hydration comes in slices and the page stays responsive.
  if (handover) startTransition(() => void hydrateRoot(root, app));
  else createRoot(root).render(app);
}

addEventListener("beforeprint", openFoldsForPrint);

const root = document.getElementById("root");
// In a task of its own, so that loading the code and starting do not hold the page up as one.
if (root) setTimeout(start, 0, root);
