import "./pdfPolyfills";
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
