ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund && rm -rf .next/cache

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/.next .next
COPY --from=build /app/dist dist
COPY --from=build /app/public public
COPY --from=build /app/package.json /app/next.config.js /app/LICENSE ./
# OpenShift runs the image under a UID of its own choosing, always in group 0. Nothing else needs to be writable.
RUN install -d -o 1001 -g 0 -m 0770 /data
ENV GATHERLINE_DATA=/data GATHERLINE_HOST=0.0.0.0 GATHERLINE_PORT=8080 GATHERLINE_OPERATIONS_PORT=9090
USER 1001:0
VOLUME /data
EXPOSE 8080 9090
ENTRYPOINT ["node", "/app/dist/gatherline.js"]
CMD ["serve"]
