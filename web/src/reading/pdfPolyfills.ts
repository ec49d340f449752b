// What pdf.js uses that is newer than our oldest browsers, and that its legacy build does not bring itself.
import "core-js/modules/es.array-buffer.transfer-to-fixed-length.js";
import "core-js/modules/es.promise.with-resolvers.js";
