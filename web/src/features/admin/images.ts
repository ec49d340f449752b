import type { Schema } from "@/api/client";
import { sendFileWhileWriting } from "./session";

export const IMAGE_TYPES = "image/jpeg,image/png,image/webp,image/gif";
export const UPLOADING = "A picture is still uploading. Try again when it is there.";

/** Returns the stored picture's address. The server checks its content and size. */
export async function uploadImage(file: File): Promise<string> {
  return (await sendFileWhileWriting<Schema<"StoredImage">>("/api/ui/admin/images", file)).url;
}
