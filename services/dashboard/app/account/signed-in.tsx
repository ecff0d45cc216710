import { type ReactElement, type ReactNode, useState } from 'react';
import { Navigate, Outlet, useLocation, useParams } from 'react-router';
import { nameOf } from '../../../../core/course/assignment-name.ts';
import type { Me } from '../../../accounts/contract.ts';
import type { Role } from '../../../http/schemas.ts';
import { isSignedOut, useGet } from '../client/api.ts';
import { ScopeContext, useScope } from '../client/scope.ts';
import { Loaded, NotFound } from '../ui/states.tsx';
import { TimeZoneContext } from '../ui/when.tsx';
import { SignIn } from './sign-in.tsx';

function WithCourses({ me }: { me: Me }): ReactElement {
  const params = useParams();
  const { pathname, search } = useLocation();
  return (
    <Loaded query={useGet('/courses', {})}>
      {(courses) => {
        const course = courses.find(
          ({ id, assignments }) => String(id) === params.course || assignments.some(({ slug }) => slug === params.slug),
        );
        // As in the API, a name leads to the person's only assignment that has it.
        const [named, rival] = courses
          .flatMap(({ assignments }) => assignments)
          .filter(({ slug }) => nameOf(slug) === params.slug);
        if (!course && named && !rival) {
          return (
            <Navigate to={pathname.replace(/^\/assignments\/[^/]+/, `/assignments/${named.slug}`) + search} replace />
          );
        }
        return (
          <ScopeContext value={{ me, courses, course }}>
            <TimeZoneContext value={course?.timeZone}>
              <Outlet key={params.slug ?? params.course} />
            </TimeZoneContext>
          </ScopeContext>
        );
      }}
    </Loaded>
  );
}

/** Shows the sign-in form in place of any page under it, so that the address survives signing in. */
export function SignedIn(): ReactElement {
  const me = useGet('/me', {});
  // This is kept as state so that the form, and what was typed into it, stays while /me is fetched again.
  const [signedOut, setSignedOut] = useState(false);
  if (!me.isFetching && signedOut !== isSignedOut(me.error)) setSignedOut(!signedOut);
  return signedOut ? <SignIn /> : <Loaded query={me}>{(known) => <WithCourses me={known} />}</Loaded>;
}

/** Shows "not found" in place of a page that the API would refuse to this role anyway. */
export function Admit({ roles, children = <Outlet /> }: { roles: readonly Role[]; children?: ReactNode }): ReactNode {
  const { course } = useScope();
  return course && roles.includes(course.role) ? children : <NotFound />;
}
