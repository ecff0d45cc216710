// A name is unique in its course, and a slug in the whole service. The first assignment with a name has it as its slug.
// Later ones add their course's id after an underscore, which no name can contain.

export const nameOf = (slug: string): string => slug.replace(/_\d+$/, '');

/** The slugs that an assignment with this name can have in this course, the plain one first. */
export const slugsFor = (name: string, courseId: number): string[] => [name, `${name}_${courseId}`];
