// The server makes course.js from presentation/lessons.py.
export const course: any;
