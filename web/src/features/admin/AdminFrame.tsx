import type { UseQueryResult } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Navigate, NavLink, useLocation } from "react-router";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { Head } from "@/ui/Head";
import { Container } from "@/ui/Page";
import { Spinner } from "@/ui/Spinner";
import { admin, setToken, useToken } from "./session";

const sections = [
  ["/admin", "Posts"],
  ["/admin/content", "Content"],
  ["/admin/site", "Site"],
  ["/admin/visits", "Views and clicks"],
  ["/admin/redirects", "Redirects"],
  ["/admin/subscribers", "Newsletter"],
  ["/admin/data", "Backup and import"],
] as const;

async function logOut() {
  // With the server away the token is forgotten here all the same, and expires there.
  await admin.POST("/api/admin/logout").catch(() => {});
  setToken(null);
}

interface Props {
  title: string;
  /** Come back here after logging in, because there may be unsaved text. */
  resume?: boolean;
  children: ReactNode;
}

export function AdminFrame({ title, resume, children }: Props) {
  const { pathname } = useLocation();
  // <Navigate> goes again whenever its state is a new object.
  const state = useMemo(() => (resume ? { resume: pathname } : null), [resume, pathname]);
  if (!useToken()) return <Navigate to="/admin/login" replace state={state} />;
  return (
    <Container className="space-y-6 pt-5">
      <Head title={title} description="" noindex />
      <nav aria-label="Admin" className="flex flex-wrap items-center gap-1 border-b border-line pb-3 text-sm">
        {sections.map(([to, label]) => (
          <NavLink
            key={to}
            to={to}
            end={to === "/admin"}
            className="flex min-h-11 items-center rounded-3xl px-3.5 font-semibold hover:bg-sand aria-[current]:bg-sage"
          >
            {label}
          </NavLink>
        ))}
        <Button variant="quiet" size="small" className="ml-auto" onClick={logOut}>
          <LogOut size={18} />
          Logout
        </Button>
      </nav>
      <h1 className="text-3xl">{title}</h1>
      {children}
    </Container>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  failure: string;
  children: (data: T) => ReactNode;
}

/** A query's loading and error states. */
export function Loaded<T>({ query, failure, children }: LoadedProps<T>) {
  if (query.isPending) return <Spinner label="Loading..." />;
  if (!query.isError) return children(query.data);
  return <Failure title={failure} error={query.error} onRetry={query.refetch} />;
}
