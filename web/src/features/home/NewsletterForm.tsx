import { useMutation } from "@tanstack/react-query";
import { type SubmitEvent, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "react-router";
import { api, fieldErrors, type Schema } from "@/api/client";
import { useRead } from "@/api/reads";
import { useHydrated } from "@/lib/useHydrated";
import { Button } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { Field } from "@/ui/Field";
import { Notice } from "@/ui/Notice";

export function NewsletterForm() {
  const topics = useRead("/api/ui/conditions").map(({ title }) => title);
  const hydrated = useHydrated();
  const email = useRef<HTMLInputElement>(null);
  const [topic, setTopic] = useState("");
  // A topic arrives in the history's state, never in the address.
  const wanted: string | undefined = useLocation().state?.topic;
  useEffect(() => setTopic(wanted ?? ""), [wanted]);
  const signUp = useMutation({ mutationFn: (body: Schema<"SignUp">) => api.POST("/api/ui/newsletter", { body }) });
  const emailError = fieldErrors(signUp.error).email;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    signUp.mutate({ email: email.current?.value ?? "", topic });
  }

  return (
    <form id="newsletter" noValidate onSubmit={submit} className="card space-y-4">
      <h3 className="text-2xl">Get the newsletter</h3>
      <Field label="Email address" error={emailError}>
        {(control) => (
          <input
            {...control}
            ref={email}
            type="email"
            required
            autoComplete="email"
            onInput={emailError ? signUp.reset : undefined}
          />
        )}
      </Field>
      <Field label="Topic">
        {(control) => (
          <select {...control} value={topic} onChange={(event) => setTopic(event.target.value)}>
            <option value="">Everything</option>
            {topics.map((title) => (
              <option key={title}>{title}</option>
            ))}
          </select>
        )}
      </Field>
      <p className="text-sm text-muted">
        By subscribing you agree to get our emails. Each has a link to unsubscribe. See the{" "}
        <Link to="/privacy-policy" className="link">
          privacy policy
        </Link>
        .
      </p>
      {!emailError && <Failure error={signUp.error} />}
      {signUp.isSuccess && <Notice tone="success">Thank you. You are on the list.</Notice>}
      <Button type="submit" variant="secondary" disabled={!hydrated || signUp.isPending}>
        Subscribe
      </Button>
    </form>
  );
}
