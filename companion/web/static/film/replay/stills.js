// Stills of a video.

/** The right way up, and at its full size. @param {HTMLVideoElement | HTMLCanvasElement} source */
export function copyPicture(source, canvas = document.createElement("canvas")) {
  const isVideo = source instanceof HTMLVideoElement;
  canvas.width = isVideo ? source.videoWidth : source.width;
  canvas.height = isVideo ? source.videoHeight : source.height;
  canvas.getContext("2d")?.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}
