import { OperationNodeTransformer, PrimitiveValueListNode, type KyselyPlugin, type ValueNode } from 'kysely';

function withoutNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}

class NulReplacer extends OperationNodeTransformer {
  protected override transformValue(node: ValueNode): ValueNode {
    return { ...node, value: withoutNul(node.value) };
  }

  protected override transformPrimitiveValueList({ values }: PrimitiveValueListNode): PrimitiveValueListNode {
    return PrimitiveValueListNode.create(values.map(withoutNul));
  }
}

/** PostgreSQL fails any query that binds a NUL. With it replaced, an id such as `%00` is simply not found. */
export const WITHOUT_NUL: KyselyPlugin = {
  transformQuery: ({ node }) => new NulReplacer().transformNode(node),
  transformResult: ({ result }) => Promise.resolve(result),
};
