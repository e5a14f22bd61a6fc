export { receiveAlbum, withCaptions } from './albums.js';
export { receiveDocument, receiveDocuments } from './receive-document.js';
export { storeUpload, type Upload } from './upload.js';
