import { useState } from "react";
import { isStoppage } from "@/reading/stoppage";
import { SelectField } from "@/ui/SelectField";
import { WholePicture } from "../check/Pictures";
import { ResultsGrid } from "../entry/ResultsGrid";
import { removeUploads, uploads } from "./uploads";

/** The way on from a file that was not read. Its picture, if there is one, stays in view while its values are typed. */
export function TypeBeside() {
  const [choice, setChoice] = useState("");
  const pictures = uploads
    .use()
    .filter(({ group, problem }) => group === undefined && problem)
    .flatMap(({ id, file, sheets = [] }) =>
      sheets.flatMap(({ picture, page, trouble }) => {
        const label = sheets.length > 1 ? `${file.name}, page ${page}` : file.name;
        return picture || isStoppage(trouble) ? [{ id, key: `${id}.${page}`, label, picture }] : [];
      }),
    );
  const shown = pictures.find(({ key }) => key === choice) ?? pictures[0];
  if (!shown) return null;

  return (
    <section aria-labelledby="type-beside" className="space-y-4 border-t border-line pt-6">
      <h2 id="type-beside" className="text-2xl">
        Type the values from your {shown.picture ? "picture" : "report"}
      </h2>
      {pictures.length > 1 && (
        <SelectField
          label="File"
          value={shown.key}
          options={pictures.map(({ key, label }) => [key, label])}
          onChange={setChoice}
        />
      )}
      {shown.picture && (
        <div className="top-header z-10 bg-paper pt-2 [@media(min-height:600px)]:sticky">
          <WholePicture picture={shown.picture} label={`Your picture: ${shown.label}`} />
        </div>
      )}
      <div className="[&_:is(input,select,button)]:scroll-mt-[50vh]">
        <ResultsGrid onDone={() => removeUploads([shown.id])} />
      </div>
    </section>
  );
}
