import { type QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ComponentType, useEffect, useState } from "react";
import { Route, Routes, useLocation } from "react-router";
import { ReadsContext } from "@/api/reads";
import { reloadKeepingStores } from "@/lib/store";
import { useHydrated } from "@/lib/useHydrated";
import { Head } from "@/ui/Head";
import { Spinner } from "@/ui/Spinner";
import { Toaster } from "@/ui/toast/Toaster";
import { Footer } from "./layout/Footer";
import { Header } from "./layout/Header";
import { useArrival } from "./layout/useArrival";
import { Missing } from "./Missing";
import { PageBoundary, PageFailed } from "./PageBoundary";
import { type Address, isSameScreen, plan, type Screen } from "./screen";
import { useCounting } from "./useCounting";

/** A page that arrives sooner than this shows no spinner. */
const PATIENCE_MS = 300;

interface Props {
  client: QueryClient;
  first: Screen;
  /** What `first` was loaded for. If the browser is elsewhere, the app goes on from there. */
  firstAddress: Address;
  load: (client: QueryClient, address: Address, previous: Screen) => Promise<Screen>;
}

/** Keeps the old page on screen until the next one's code and data are both here. */
export function App({ client, first, firstAddress, load }: Props) {
  const wanted = useLocation();
  const [{ location, screen }, setShown] = useState(() => ({
    location: isSameScreen(wanted, firstAddress) ? wanted : { ...wanted, ...firstAddress, hash: "" },
    screen: first,
  }));
  const [slow, setSlow] = useState(false);
  useArrival(location, wanted !== location);
  useCounting(location, screen);
  // Tests wait for this. It is set by hand so that hydrating does not draw the page twice.
  useEffect(() => document.getElementById("main")?.setAttribute("data-ready", ""), []);

  useEffect(() => {
    if (wanted === location) return;
    let current = true;
    const timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    load(client, wanted, screen).then((next) => {
      if (!current) return;
      setSlow(false);
      setShown({ location: wanted, screen: next });
    });
    return () => {
      current = false;
      clearTimeout(timer);
      setSlow(false);
    };
  }, [client, load, wanted, location, screen]);

  async function retry() {
    const next = await load(client, location, screen);
    // Some browsers remember a script that failed, and a new release renames them all. Only a reload mends those.
    if (next.failed && (await serverAnswers())) reloadKeepingStores();
    else setShown((shown) => (shown.location === location ? { location, screen: next } : shown));
    if (!next.failed) document.getElementById("main")?.focus();
  }

  return (
    <QueryClientProvider client={client}>
      <ReadsContext value={screen.data}>
        <Header />
        <main id="main" tabIndex={-1} className="min-h-[85vh] pt-header print:min-h-0 print:pt-0">
          {slow && <Spinner label={plan(wanted).route?.loading ?? "Loading..."} />}
          <div hidden={slow && wanted.pathname !== location.pathname}>
            {screen.failed ? (
              <PageFailed onRetry={retry} />
            ) : (
              <PageBoundary key={location.pathname}>
                <Routes location={location}>
                  <Route path={screen.route?.path ?? "*"} element={<Content screen={screen} />} />
                </Routes>
              </PageBoundary>
            )}
          </div>
        </main>
        <Footer />
        <Toaster />
      </ReadsContext>
    </QueryClientProvider>
  );
}

function serverAnswers(): Promise<boolean> {
  return fetch("/favicon.svg", { method: "HEAD", cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );
}

function Content({ screen: { route, Page, missing } }: { screen: Screen }) {
  if (missing) return <Missing kind={missing} />;
  if (route?.shell) return <InBrowser Page={Page} />;
  return Page && <Page />;
}

function InBrowser({ Page }: { Page?: ComponentType }) {
  if (useHydrated() && Page) return <Page />;
  return (
    <>
      <Head title="Loading" description="" noindex />
      <Spinner label="Loading..." />
    </>
  );
}
