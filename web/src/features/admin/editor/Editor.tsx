import { type RefObject, useEffect, useState } from "react";
import { useNavigate } from "react-router";
import { ApiError, describeError, fieldErrors, hasStatus } from "@/api/client";
import { useFieldErrors } from "@/api/useFieldErrors";
import { formatMoment } from "@/lib/dates";
import { Button, ButtonLink } from "@/ui/Button";
import { Notice } from "@/ui/Notice";
import { requireFinished, useForm } from "../form";
import { isScheduled, PostState } from "../PostState";
import { isUnanswered, MAY_BE_SAVED, useChange } from "../session";
import { Cancel, UnsavedNotices } from "../unsaved/UnsavedNotices";
import { useUnsaved, type Work } from "../unsaved/useUnsaved";
import { type Fields, fieldsOf, type Post, savedMessage } from "./fields";
import { PostFields } from "./PostFields";
import { Revisions } from "./Revisions";
import { createSaver, loadPost } from "./saving";
import { Versions } from "./Versions";

const LEAVE_AFTER_CREATE_MS = 1500;
const WHOLE_TIME = "Enter both a date and a time, or clear the field.";
const HALF_A_TIME = new ApiError(422, JSON.stringify({ message: WHOLE_TIME, fields: { publishAt: WHOLE_TIME } }));

const workOf = (post: Post): Work<Fields, string> => ({ fields: fieldsOf(post), base: post.updatedAt });

export function Editor({ opened, defaultAuthor }: { opened?: Post; defaultAuthor?: string }) {
  const navigate = useNavigate();
  const [post, setPost] = useState(opened);
  const saved = post ? workOf(post) : { fields: fieldsOf({ contentType: "blog-post", authors: defaultAuthor }) };
  const unsaved = useUnsaved(`post-draft:${opened?.id ?? "new"}:`, saved, fieldsOf);
  const { work, setWork, isDirty } = unsaved;
  /** The version that was saved elsewhere while this one was being written. */
  const [theirs, setTheirs] = useState<Post>();
  const isCreated = !opened && post !== undefined;

  const [send] = useState(createSaver);
  const save = useChange(async ({ published, askFirst = true }: { published: boolean; askFirst?: boolean }) => {
    requireFinished(form.current);
    // A half-typed time reads as none, which would publish at once.
    if (form.current?.querySelector<HTMLInputElement>("[type=datetime-local]")?.validity.badInput) throw HALF_A_TIME;
    const after = await send({ id: post?.id, ...work, published, askFirst }).catch(async (error) => {
      if (post && fieldErrors(error).updatedAt) setTheirs(await loadPost(post.id));
      throw error;
    });
    setPost(after);
    // Whatever was typed while the save was on its way stays.
    setWork((now) => (now.fields === work.fields ? workOf(after) : { ...now, base: after.updatedAt }));
    return savedMessage(post, after, isScheduled(after));
  });
  const form: RefObject<HTMLFormElement | null> = useForm(save.error);
  const { errors: refused, error } = useFieldErrors(save.error, work.fields);
  const errors = hasStatus(error, 413) ? { content: describeError(error) } : refused;

  useEffect(() => {
    if (!isCreated) return;
    const timer = setTimeout(() => navigate("/admin"), LEAVE_AFTER_CREATE_MS);
    return () => clearTimeout(timer);
  }, [isCreated, navigate]);

  function replaceText(fields: Fields): boolean {
    const isWanted = !isDirty || confirm("Replace your unsaved text with this version?");
    if (isWanted) setWork({ ...work, fields });
    return isWanted;
  }
  function settle(current: Post, fields: Fields) {
    setPost(current);
    setWork({ fields, base: current.updatedAt });
    setTheirs(undefined);
    save.reset();
  }
  function saveAsDraft() {
    if (!post?.published || confirm("This post is published. Saving it as a draft takes it off the site. Continue?"))
      save.mutate({ published: false });
  }

  const busy = (published: boolean) => save.isPending && save.variables?.published === published;
  const locked = save.isPending || isCreated || theirs !== undefined;
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <ButtonLink to="/admin" variant="secondary" size="small">
          Back
        </ButtonLink>
        {post && <PostState post={post} />}
        {post?.published && !isScheduled(post) && (
          <a href={`/research/blog/${post.slug}`} className="link text-sm">
            View on the site
          </a>
        )}
      </div>
      <UnsavedNotices unsaved={unsaved} titleOf={({ title }) => title} />
      <form ref={form} noValidate onSubmit={(event) => event.preventDefault()} className="card space-y-5">
        <fieldset disabled={!opened && locked} className="min-w-0 space-y-5">
          <PostFields
            fields={work.fields}
            onChange={(fields) => setWork({ ...work, fields })}
            errors={errors}
            isNew={!opened}
          />
        </fieldset>
        {error && <Notice tone="error">{describeError(error, "Failed to save post")}</Notice>}
        {isUnanswered(error) && <p className="text-sm">{MAY_BE_SAVED}</p>}
        {hasStatus(error, 428) && save.variables && (
          <Button
            variant="secondary"
            size="small"
            onClick={() => save.mutate({ published: Boolean(save.variables?.published), askFirst: false })}
          >
            {save.variables.published ? "Publish anyway" : "Save anyway"}
          </Button>
        )}
        {save.isSuccess && !isDirty && (
          <Notice tone="success">
            <p>{save.data}</p>
            {post && isScheduled(post) && <p>{`It is not on the site until ${formatMoment(post.publishAt ?? "")}.`}</p>}
          </Notice>
        )}
        {theirs && (
          <section aria-label="Both versions" className="space-y-4 rounded-xl bg-amber-tint p-4">
            <p>
              Copy anything you want from the saved version into the form above, then choose one. A saved version that
              you replace is kept under earlier versions.
            </p>
            <Versions mine={work.fields} other={fieldsOf(theirs)} otherName="saved" />
            <div className="flex flex-wrap gap-2">
              <Button size="small" onClick={() => settle(theirs, work.fields)}>
                Continue with mine
              </Button>
              <Button
                variant="secondary"
                size="small"
                onClick={() => confirm("Discard your unsaved text?") && settle(theirs, fieldsOf(theirs))}
              >
                Use the saved version
              </Button>
            </div>
          </section>
        )}
        <div className="flex flex-wrap items-center gap-3">
          <Button disabled={locked} onClick={() => save.mutate({ published: true })}>
            {busy(true) ? "Publishing..." : "Publish"}
          </Button>
          <Button variant="secondary" disabled={locked} onClick={saveAsDraft}>
            {busy(false) ? "Saving..." : "Save as Draft"}
          </Button>
          <Cancel to="/admin" unsaved={unsaved} />
          {isDirty && !unsaved.isAtRisk && (
            <p className="text-sm text-muted">Not saved yet. This browser keeps a copy.</p>
          )}
        </div>
      </form>
      {opened && <Revisions postId={opened.id} mine={work.fields} onRestore={replaceText} />}
    </>
  );
}
