import { InputError } from "../input-error.ts";
import { pick, randomStream } from "../random.ts";
import { type ApplicationName, type Audience, checkProfile, drawClients, publish } from "./audience.ts";
import type { Dissemination } from "./dissemination.ts";
import { checkSettings } from "./feasibility.ts";
import { checkClients, checkedMembers, drawMembers } from "./members.ts";
import { reroot } from "./repair.ts";
import { ABSENT, hang, isUnder } from "./tree.ts";
import { DELIVERY_STEPS, type TreeCommand } from "./tree-state.ts";

export function carryOut(dissemination: Dissemination, command: TreeCommand): void {
  const { state } = dissemination;
  const { network, seed } = dissemination.ground;
  const { application, clients } = state.audience;
  const broker = (node: number): number => {
    if ((state.tree.parent[node] ?? ABSENT) !== ABSENT) return node;
    throw new InputError(`${network.names[node] ?? `Node ${node}`} is not a broker of the tree.`);
  };
  switch (command.type) {
    case "tree-settings":
      checkSettings({ ...state.settings, ...command.settings });
      state.settings = { ...state.settings, ...command.settings };
      if (command.settings.goal) dissemination.startCounting();
      break;
    case "tree-scramble":
      dissemination.scramble();
      return;
    case "tree-root":
      reroot(state.tree, broker(command.broker));
      break;
    case "tree-hang":
      if (isUnder(state.tree.parent, broker(command.parent), broker(command.broker)))
        throw new InputError(
          `${network.names[command.broker]} cannot hang below itself, and ${network.names[command.parent]} is in its subtree.`,
        );
      hang(state.tree, command.broker, command.parent);
      break;
    case "tree-join":
      state.members = checkedMembers([...state.members, ...command.nodes], network);
      break;
    case "tree-leave":
      state.members = checkedMembers(
        state.members.filter((node) => !command.nodes.includes(node)),
        network,
      );
      break;
    case "tree-brokers":
      state.members = checkedMembers(drawMembers(network.size, state.tree.root, command.count, seed), network);
      state.audience = newAudience(dissemination, application, clients.length);
      dissemination.scramble();
      return;
    case "tree-audience":
      state.audience = newAudience(dissemination, command.application, command.count);
      break;
    case "tree-client": {
      checkProfile(application, command.profile);
      const others = clients.filter(({ id }) => id !== command.id);
      checkClients(others.length + 1);
      const client = {
        home: broker(command.home),
        profile: command.profile,
        id: command.id ?? state.clientsMade++,
      };
      state.audience = { application, clients: [...others, client].sort((a, b) => a.id - b.id) };
      break;
    }
    case "tree-client-leave":
      state.audience = { application, clients: clients.filter(({ id }) => id !== command.id) };
      break;
    case "tree-publish":
      deliver(dissemination, command.message);
      return;
  }
  dissemination.mend(command.type === "tree-hang" ? command.broker : -1);
}

function newAudience({ state, ground }: Dissemination, application: ApplicationName, count: number): Audience {
  checkClients(count);
  const clients = drawClients(application, count, state.clientsMade, state.members, ground.seed);
  state.clientsMade += count;
  return { application, clients };
}

function deliver(dissemination: Dissemination, typed?: string): void {
  const { state, terrain, attached, ground } = dissemination;
  const { wants, bytes } = terrain.demand;
  const isWanted = (message: number): boolean =>
    attached.some((broker) => wants[broker * terrain.words + (message >> 5)] & (1 << (message & 31)));
  const start = pick(randomStream(ground.seed, "publish", state.step), bytes.length);
  const number = bytes.map((_, i) => (start + i) % bytes.length).find(isWanted) ?? start;
  const delivery = publish(state.audience, attached, state.tree, ground.seed, typed ?? number);
  state.delivery = { ...delivery, step: state.step };
  state.resumesAt = state.step + DELIVERY_STEPS;
  dissemination.revision++;
}
