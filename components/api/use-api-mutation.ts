import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import type { ResponseOf, Route } from "@/lib/model/api/contract";
import { type Args, overNetwork, request } from "./client";

/** A write: `mutate({ params, body })`. What is on screen is fetched again before it counts as settled. */
export function useApiMutation<R extends Route>(
  route: R,
  onSuccess?: (response: ResponseOf<R>) => void,
): UseMutationResult<ResponseOf<R>, Error, Args<R>> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (args: Args<R>) => request(overNetwork, route, args),
    onSuccess,
    onSettled: () => client.invalidateQueries(),
  });
}
