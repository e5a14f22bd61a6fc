// These only guide the file picker and the grouping of pictures. The server judges each file by its content.
const PICTURE_NAME = /\.(jpe?g|jfif|png|webp|hei[cf])$/i;
const PICTURE_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/heic', 'image/heif'];

export const ACCEPTED = ['.pdf,application/pdf,.docx,.odt,.jpg,.jpeg,.png,.webp,.heic,.heif', ...PICTURE_TYPES].join();

export const isPicture = ({ name, type }: File): boolean => PICTURE_TYPES.includes(type) || PICTURE_NAME.test(name);
