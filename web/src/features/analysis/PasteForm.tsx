import clsx from "clsx";
import { type SubmitEvent, useEffect, useRef } from "react";
import { describeError } from "@/api/client";
import { useRead } from "@/api/reads";
import { createStore } from "@/lib/store";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { AnalyzeButton } from "./AnalyzeButton";
import { announceFailure, announceSuccess } from "./announce";
import { mask } from "./mask";
import { defaultName } from "./naming";
import { useAnalyze } from "./reports";
import { TestTypeField } from "./TestTypeField";
import type { TestType } from "./types";

/** In memory, so that it is still there after Back or "Try again", and is gone with the tab. */
const form = createStore<{ testType: TestType | ""; text: string }>({ testType: "", text: "" }, "paste");

export function PasteForm() {
  const types = useRead("/api/ui/test-types");
  const { testType, text } = form.use();
  const analysis = useAnalyze();

  // On a slow connection a visitor may have filled the form before its script arrived.
  const typeControl = useRef<HTMLSelectElement>(null);
  const textControl = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    form.set({ testType: (typeControl.current?.value ?? "") as TestType | "", text: textControl.current?.value ?? "" });
  }, []);

  function fill(nextType: TestType | "", nextText: string) {
    form.set({ testType: nextType, text: nextText });
    analysis.reset();
  }

  function loadSample() {
    const type = types.find(({ id }) => id === (testType || "gi-stool"));
    const isOwn = text.trim() !== "" && types.every(({ sample }) => sample.trim() !== text.trim());
    if (type && (!isOwn || window.confirm("Replace the text that you pasted with our sample?")))
      fill(type.id, type.sample);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!testType) return;
    analysis.mutate(
      { testData: mask(text.trim()), testType, fileName: defaultName(testType) },
      {
        onSuccess(report) {
          if (form.get().text === text) form.set({ ...form.get(), text: "" });
          announceSuccess(report);
        },
        onError: announceFailure,
      },
    );
  }

  return (
    <form onSubmit={submit} className="space-y-5">
      <TestTypeField ref={typeControl} value={testType} onChange={(testType) => form.set({ testType, text })} />
      <Field
        label="Test Results"
        hint="Copy the results from your lab's report or portal, with their units and ranges. You can leave out your name."
        error={analysis.error ? describeError(analysis.error) : undefined}
      >
        {(control) => (
          <textarea
            {...control}
            ref={textControl}
            className={clsx(control.className, "block min-h-[200px] font-mono text-[16px] leading-snug sm:text-[14px]")}
            rows={10}
            // Some browsers send text to their maker to check its spelling.
            spellCheck={false}
            autoComplete="off"
            placeholder={"Calprotectin   85   ug/g   <50\nPancreatic elastase   410   ug/g   >200"}
            value={text}
            onChange={(event) => {
              form.set({ testType, text: event.target.value });
              if (analysis.error) analysis.reset();
            }}
          />
        )}
      </Field>
      <AnalyzeButton
        missing={[!testType && "choose the test type", !text.trim() && "paste your results"]}
        isPending={analysis.isPending}
      >
        <Button variant="secondary" className="max-sm:flex-1" disabled={analysis.isPending} onClick={loadSample}>
          Load Sample Data
        </Button>
        <Button variant="quiet" disabled={(!text && !testType) || analysis.isPending} onClick={() => fill("", "")}>
          Clear
        </Button>
      </AnalyzeButton>
    </form>
  );
}
