import { Button } from "@/ui/Button";
import { SelectField } from "@/ui/SelectField";
import { TextField } from "@/ui/TextField";
import { MarkdownField } from "../markdown/MarkdownField";
import { PicturePicker } from "../PicturePicker";
import { type Fields, labels, withTitle } from "./fields";
import { Preview } from "./Preview";

const types = [
  ["blog-post", "Blog Post"],
  ["research-paper", "Research Paper"],
] as const;

/** A time as a datetime-local control wants it: in this device's zone, to the minute. */
function localTime(iso: string): string {
  const time = new Date(iso);
  return iso && new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

interface Props {
  fields: Fields;
  onChange: (fields: Fields) => void;
  errors: Record<string, string>;
  isNew: boolean;
}

export function PostFields({ fields, onChange, errors, isNew }: Props) {
  const field = (name: keyof Fields) => ({
    label: labels[name],
    value: fields[name],
    error: errors[name],
    onChange: (value: string) => onChange({ ...fields, [name]: value }),
  });
  return (
    <>
      <TextField required {...field("title")} onChange={(title) => onChange(withTitle(fields, title, isNew))} />
      <TextField
        required
        {...field("slug")}
        hint="The end of the post's address. If you change it later, old links still work."
      />
      <TextField required rows={2} {...field("summary")} />
      <div className="grid gap-5 lg:grid-cols-2">
        <MarkdownField whole required rows={20} {...field("content")} />
        <Preview markdown={fields.content} />
      </div>
      <PicturePicker
        label={fields.cover ? "Change the cover picture" : "Choose a cover picture"}
        shown={
          fields.cover && (
            <img src={fields.cover} alt="The cover" className="aspect-[2/1] w-48 rounded-lg object-cover" />
          )
        }
        onChoose={field("cover").onChange}
      >
        {fields.cover && (
          <Button variant="quiet" size="small" onClick={() => onChange({ ...fields, cover: "", coverAlt: "" })}>
            Remove the cover
          </Button>
        )}
        <p className="text-sm text-muted">It heads the post, its card and links that people share.</p>
      </PicturePicker>
      {fields.cover && (
        <TextField
          {...field("coverAlt")}
          hint="For people who cannot see it. Leave it empty if it is only decoration."
        />
      )}
      <div className="grid gap-5 md:grid-cols-2">
        <TextField {...field("authors")} hint="Leave it empty for the site's default author." />
        <TextField required {...field("tags")} hint="Separated by commas, such as SIBO, Diet." />
        <SelectField options={types} {...field("contentType")} />
        {(fields.contentType === "research-paper" || fields.link) && <TextField type="url" {...field("link")} />}
        <TextField
          {...field("metaDescription")}
          hint="For search engines. Without it they get the summary."
          className="md:col-start-1"
        />
        <TextField
          {...field("publishAt")}
          type="datetime-local"
          max="9999-01-01T00:00"
          hint="In this device's time zone. Leave it empty to publish at once."
          value={localTime(fields.publishAt)}
          onChange={(time) => onChange({ ...fields, publishAt: time && new Date(time).toISOString() })}
        />
      </div>
    </>
  );
}
