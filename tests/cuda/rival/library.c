int rival_call(void)
{
    return 0;
}
